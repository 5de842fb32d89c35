"""The entry point, and the one place that patches the standard library for gevent."""

from gevent import monkey


def main() -> None:
    monkey.patch_all()
    # Only now: what these modules import must be the patched sockets and locks.
    from wellplayed_server import cli

    cli.main(prog_name="wellplayed")


if __name__ == "__main__":
    main()
