---
release_summary: >-
  The first release. One playbook takes bare Linux hosts to a verified PyTorch and torchvision,
  compiled once for all hosts that are alike.
major_changes:
  - The playbook ``build`` detects AMD and NVIDIA GPUs, chooses versions that fit, compiles, and rolls out in waves.
  - The playbooks ``plan``, ``verify``, ``rollback``, ``remove`` and ``cancel`` serve the time before and after.
  - >-
    The roles ``rocm_repo``, ``rocm_packages``, ``cmake_patches``, ``toolchain``, ``conda_env``, ``pytorch_build`` and
    ``torchvision_build`` also work alone.
  - In place of a compile, torch can come from an official wheel, a container image or the interpreter that has it.
  - The modules ``gpu_facts``, ``cmake_patch`` and ``build_diagnosis`` are for use in other playbooks.
known_issues:
  - Nothing has run on an AMD GPU, or against AMD's and NVIDIA's own repositories. ``docs/support.md`` says what has.
