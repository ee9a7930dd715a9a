---
# Instinct cards on Rocky 9, with ROCm 7 and, where none is loaded, AMD's kernel driver.
gpu_hosts:
  hosts:
    mi300.example.org:
  vars:
    torchyard_stack: rocm7.2.4-torch2.13.0
    torchyard_allow: [driver, reboot]
