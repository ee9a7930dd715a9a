---
release_summary: >-
  The first release. One playbook takes bare Linux hosts to a verified PyTorch and torchvision,
  compiled once for all hosts that are alike.
