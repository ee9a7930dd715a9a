"""A build step that is as slow or as broken as a test asks."""

import os
import sys
import time

gate = os.environ.get("MINIATURE_GATE")
if gate:
    open(gate + ".reached", "w").close()
    while not os.path.exists(gate):
        time.sleep(0.1)
sys.exit(os.environ.get("MINIATURE_FAIL") or 0)
