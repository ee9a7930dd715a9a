---
# A stage of build.yml. The hosts that do not build are prepared in their waves, by the same tasks.
- name: Prepare Ubuntu and Debian builders
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  gather_facts: false
  become: false
  ignore_unreachable: true
  tasks:
    - name: Prepare the builders of this family
      ansible.builtin.import_tasks: tasks/prepare_builder.yml
      vars:
        __torchyard_family: apt
