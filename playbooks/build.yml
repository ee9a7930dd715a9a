---
# The tags prepare, build and deploy are read in stages/plan.yml.
- name: Inspect
  ansible.builtin.import_playbook: stages/inspect.yml
  vars:
    __torchyard_playbook: build
    __torchyard_may_change: true

- name: Plan
  ansible.builtin.import_playbook: stages/plan.yml
  vars:
    __torchyard_playbook: build

- name: Prepare the builders
  ansible.builtin.import_playbook: stages/prepare.yml

- name: Build
  ansible.builtin.import_playbook: stages/build.yml

- name: Sort the hosts by what they lack
  ansible.builtin.import_playbook: stages/compare.yml

- name: Prepare the other hosts and deploy, in waves
  ansible.builtin.import_playbook: stages/deploy.yml

# torchyard_after normally runs in a host's wave. A builder that failed, or that --tags stopped after the build, has no wave.
- name: Run torchyard_after on the builders that are in no wave
  ansible.builtin.import_playbook: stages/finish.yml

- name: Check the network between the verified hosts
  ansible.builtin.import_playbook: stages/fabric.yml

- name: Report
  ansible.builtin.import_playbook: stages/report.yml
  vars:
    __torchyard_playbook: build
