---
- name: select_to_prepare | Refuse to run without the stages before
  ansible.builtin.fail:
    msg: This playbook is a stage of torchyard.gpu.build. To prepare hosts and no more, run that with --tags prepare.
  when: __torchyard_fleet is undefined

- name: select_to_prepare | Pass over a host of another family, or whose turn it is not
  ansible.builtin.meta: end_host
  when: >-
    torchyard_plan is undefined or __torchyard_outcome is defined
    or torchyard_plan.os.family != __torchyard_family or not __torchyard_due
