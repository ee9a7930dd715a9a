---
# With no host listed, no other play has anywhere to run.
- name: Look for hosts
  hosts: localhost
  connection: local
  gather_facts: false
  become: false
  tasks:
    - name: Say how to list a host
      ansible.builtin.debug:
        msg: No host is listed, so nothing was done. Add yours to the group gpu_hosts; the file gpu_hosts shows how.
      when: groups.gpu_hosts is defined and groups.gpu_hosts | length == 0

    - name: Check Ansible and the inventory
      ansible.builtin.import_tasks: ../tasks/check_controller.yml
      when: groups.gpu_hosts | default(groups.all) | length == 0

    # Ansible only warns about an inventory that it cannot read, and goes on without it.
    - name: Say that no inventory was read
      ansible.builtin.fail:
        msg: >-
          No host is listed: Ansible read none from {{ ansible_inventory_sources | join(', ') }}. Check the path after -i
          and the warnings above. Save the file as UTF-8 without a byte-order mark, which some Windows editors add.
      when: groups.gpu_hosts is undefined and groups.all | length == 0

# If a whole play's hosts were unreachable, no later play would run and no report be written.
# So every stage ignores that, and records what became of a host in __torchyard_outcome.
- name: Inspect the hosts
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  strategy: linear
  gather_facts: false
  become: false
  ignore_unreachable: true
  tasks:
    - name: Check Ansible and the inventory
      ansible.builtin.import_tasks: ../tasks/check_controller.yml

    - name: Read the settings
      torchyard.gpu.read_settings:
      register: __torchyard_settings
      no_log: true # mirrors and the proxy can hold passwords

    - name: Leave uncontacted a host that does not exist yet
      ansible.builtin.meta: end_host
      when: __torchyard_playbook == 'plan' and __torchyard_settings.settings.os is truthy

    - name: Refuse settings that cannot work
      ansible.builtin.include_tasks: ../tasks/refuse_settings.yml
      when: __torchyard_settings.error is truthy or __torchyard_settings.settings.os is truthy

    - name: Inspect the host
      block:
        - name: Read the host's facts
          ansible.builtin.import_role:
            name: torchyard.gpu.torchyard
            tasks_from: inspect
            rolespec_validate: false
      rescue:
        - name: Record the failure
          ansible.builtin.include_tasks: ../tasks/record_failure.yml
          vars:
            __torchyard_stage: inspect
