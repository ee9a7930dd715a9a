---
- name: Inspect
  ansible.builtin.import_playbook: stages/inspect.yml
  vars:
    __torchyard_playbook: build
    __torchyard_may_change: true
  tags: [always, inspect]

- name: Plan
  ansible.builtin.import_playbook: stages/plan.yml
  vars:
    __torchyard_playbook: build
  tags: [always, plan]

- name: Prepare the builders
  ansible.builtin.import_playbook: stages/prepare.yml
  vars:
    __torchyard_due: "{{ torchyard_plan.builds }}"
  tags: [prepare, build]

- name: Build
  ansible.builtin.import_playbook: stages/build.yml
  tags: [build]

- name: Sort the hosts by what they lack
  ansible.builtin.import_playbook: stages/compare.yml
  tags: [prepare, deploy]

- name: Prepare the other hosts
  ansible.builtin.import_playbook: stages/prepare.yml
  vars:
    __torchyard_due: "{{ __torchyard_prepared is undefined and (deploy_available or ansible_check_mode) }}"
  tags: [prepare, deploy]

- name: Deploy
  ansible.builtin.import_playbook: stages/deploy.yml
  tags: [deploy]

- name: Report
  ansible.builtin.import_playbook: stages/report.yml
  vars:
    __torchyard_playbook: build
  tags: [always, report]
