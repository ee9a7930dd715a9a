---
torchyard_inside: debian-unstable
# The lab's image takes only ROCm from unstable, so its own Python is not the one that the planner expects there.
torchyard_python: conda
inside_pull: false
inside_images:
  debian-unstable: localhost/torchyard-lab/debian-13-unstable
torchyard_extensions: [causal-conv1d]
torchyard_mirrors:
  https://github.com/mamba-org/: http://127.0.0.1:8642/github.com/mamba-org/
