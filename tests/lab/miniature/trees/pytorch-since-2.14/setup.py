import sys

sys.exit("error: setup.py no longer builds PyTorch. Use: python -m build --wheel --no-isolation")
