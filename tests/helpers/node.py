"""Node, for running the app's JavaScript and Pyodide without a browser. Playwright brings one."""

from pathlib import Path

import playwright

NODE = next((Path(playwright.__file__).parent / "driver").glob("node*"))
