---
- name: check_controller | Stop the whole run on a wrong controller or inventory
  run_once: true
  any_errors_fatal: true
  block:
    - name: check_controller | Demand a supported ansible-core
      ansible.builtin.fail:
        msg: >-
          torchyard.gpu needs ansible-core 2.19 or newer, and this is {{ ansible_version.full }}.
          In a clone, run `make setup`, which needs no root, and then use .venv/bin/ansible-playbook.
      when: ansible_version.full is version('2.19', '<')

    - name: check_controller | Demand an inventory that says which hosts are meant
      ansible.builtin.fail:
        msg: >-
          The inventory has the groups {{ groups | difference(['all', 'ungrouped']) | sort | join(', ') }}, but none
          named gpu_hosts. Put the hosts that are to get PyTorch into a group of that name.
      when: "'gpu_hosts' not in groups and groups | difference(['all', 'ungrouped']) | length > 0"
