"""A build step that is as slow or as broken as a test asks."""

import os
import sys
import time

time.sleep(float(os.environ.get("MINIATURE_SLEEP") or 0))
sys.exit(os.environ.get("MINIATURE_FAIL") or 0)
