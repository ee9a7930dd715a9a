---
- name: account | Look for the account that compiles instead of root
  ansible.builtin.getent:
    database: passwd
    key: "{{ __source_build_account }}"
    fail_key: false
  when: torchyard_plan.site.build_user != torchyard_plan.site.user

- name: account | Create that account
  ansible.builtin.user:
    name: "{{ __source_build_account }}"
    comment: Compiles PyTorch for torchyard.gpu
    system: true
    home: "{{ torchyard_plan.site.work_dir }}/jobs"
    create_home: false
    shell: /sbin/nologin
  when: torchyard_plan.site.build_user != torchyard_plan.site.user and not ansible_facts.getent_passwd[__source_build_account]
