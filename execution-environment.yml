---
# An image for AWX and ansible-navigator: `make dist`, then `ansible-builder build --tag torchyard-gpu`.
version: 3

images:
  base_image:
    name: quay.io/rockylinux/rockylinux:9

dependencies:
  python_interpreter:
    package_system: python3.12
    python_path: /usr/bin/python3.12
  ansible_core:
    package_pip: ansible-core>=2.19
  ansible_runner:
    package_pip: ansible-runner
  galaxy:
    collections:
      - name: collection/torchyard-gpu-0.2.0.tar.gz
        type: file

additional_build_files:
  - src: dist/torchyard-gpu-0.2.0.tar.gz
    dest: collection
