---
- name: inspect_access | Try to become root
  when: __torchyard_inspection.needs_become
  become: true
  torchyard.gpu.try_become:
  register: __torchyard_become

# A host that needs root and denies it will be refused, so it is left untouched.
- name: inspect_access | Give the host a private Python
  when:
    - not __torchyard_inspection.host.complete
    - not ansible_check_mode
    - __torchyard_become.root | default(true)
  ansible.builtin.include_tasks: inspect_again.yml
