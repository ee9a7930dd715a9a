---
# No tag may drop this stage, the plan or the report. --skip-tags tagged would drop even the tag always.
# The first host that --limit leaves runs these tasks, and is not contacted.
# Where Ansible would run no task at all, only the keyword `hosts` can still end the run with an error.
- name: Look for hosts
  hosts: >-
    {{ undef(hint='With --skip-tags tagged, these tags leave no task to run, so nothing was done. Leave that option out.')
       if 'tagged' in ansible_skip_tags and ('untagged' in ansible_skip_tags or not ansible_run_tags | intersect(['all', 'untagged']))
       else undef(hint='No host is listed, so --limit has none to choose. Check the path after -i.')
       if ansible_limit is defined and not groups.all
       else ['gpu_hosts' if 'gpu_hosts' in groups else 'all', 'all', 'localhost'] }}
  strategy: linear
  any_errors_fatal: true
  gather_facts: false
  become: false
  timeout: 0
  tags: "{{ 'untagged' if 'tagged' in ansible_skip_tags else 'always' }}"
  tasks:
    - name: Go on if Ansible and the inventory are in order
      ansible.builtin.meta: end_play
      when: ansible_version.full is version('2.19', '>=') and ansible_play_hosts_all[0] in groups.gpu_hosts | default([])

    - name: Check Ansible and the inventory
      ansible.builtin.import_tasks: ../tasks/check_controller.yml

    - name: Stop a run that has no host
      ansible.builtin.import_tasks: ../tasks/demand_hosts.yml

# If a whole play's hosts were unreachable, no later play would run and no report be written.
# So every stage ignores that, and records what became of a host in __torchyard_outcome.
- name: Inspect the hosts
  hosts: "{{ 'gpu_hosts' if 'gpu_hosts' in groups else 'all' }}"
  serial: "{{ [ansible_forks, 250] | max }}" # Ansible holds a task's results for the whole batch, and each worker copies them
  strategy: linear
  any_errors_fatal: false
  gather_facts: false
  become: false
  ignore_unreachable: true
  tags: "{{ 'untagged' if 'tagged' in ansible_skip_tags else 'always' }}"
  tasks:
    - name: Read the host's settings
      timeout: 0
      block:
        - name: Read the settings
          torchyard.gpu.read_settings:
          register: __torchyard_settings
          no_log: true # mirrors and the proxy can hold passwords
      rescue:
        - name: Record that the settings could not be read
          ansible.builtin.set_fact:
            __torchyard_outcome: "{{ ansible_failed_result | torchyard.gpu.failure(ansible_failed_task.name, stage='inspect') }}"

    # A task that is skipped still costs a process for every host.
    - name: Stop here if none of these hosts exists yet
      ansible.builtin.meta: end_batch
      when: >-
        __torchyard_playbook == 'plan' and
        ansible_play_batch | map('extract', hostvars, ['__torchyard_settings', 'settings', 'os']) | map('default', none) | reject | list == []

    - name: Refuse or inspect a host that exists
      ansible.builtin.include_tasks: ../tasks/{{ 'refuse_settings' if __torchyard_settings.error or __torchyard_described else 'inspect' }}.yml
      vars:
        __torchyard_described: "{{ __torchyard_settings.settings.os is truthy }}"
      when: __torchyard_outcome is undefined and not (__torchyard_described and __torchyard_playbook == 'plan')
