---
- name: Provide CUDA
  hosts: volta
  gather_facts: false
  roles:
    - torchyard.gpu.cuda_toolkit
