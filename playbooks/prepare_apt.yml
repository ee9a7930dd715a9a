---
# A stage of build.yml, which says in __torchyard_due whose turn it is.
- name: Prepare Ubuntu and Debian hosts
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  gather_facts: false
  become: false
  ignore_unreachable: true
  tasks:
    - name: Pass over the other hosts
      ansible.builtin.import_tasks: tasks/select_to_prepare.yml
      vars:
        __torchyard_family: apt

    - name: Prepare the host
      block:
        - name: Provide the toolkit, the compiler and Python
          ansible.builtin.import_tasks: tasks/prepare.yml
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: tasks/record_failure.yml
          vars:
            __torchyard_stage: prepare
