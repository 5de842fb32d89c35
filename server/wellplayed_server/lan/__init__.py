"""`--lan`: HTTPS that phones on the same network can be taught to trust."""
