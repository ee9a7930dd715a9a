import os
import sys

sys.path.insert(0, os.path.dirname(os.path.abspath(__file__)))

from tools.build_vision import run_setup

run_setup()
