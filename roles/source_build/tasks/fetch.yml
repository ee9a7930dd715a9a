---
- name: fetch | Give the controller a pip
  ansible.builtin.import_tasks: controllers_python.yml

- name: fetch | Download the supplies for {{ __source_build_project }}
  torchyard.gpu.fetch_supplies:
    project: "{{ __source_build_project }}"
    claim: "{{ __source_build_claim }}"
    tools: "{{ __source_build_tools }}"
    tuning: "{{ __source_build_tuning }}"
    python: "{{ torchyard_plan.site.downloads }}/.tools/python-{{ torchyard_plan.python }}/bin/python"
  become: false
  register: __source_build_fetched
  no_log: true # mirrors and the proxy can hold passwords

- name: fetch | Say why that failed
  ansible.builtin.fail:
    msg: "{{ __source_build_fetched.error }}"
  when: __source_build_fetched.error is defined

- name: fetch | Send them
  torchyard.gpu.send_files:
    files: "{{ __source_build_fetched.files }}"
    dest: "{{ __source_build_claim.supplies }}"
    owner: "{{ torchyard_plan.site.build_user }}"
  become: "{{ torchyard_plan.site.become }}"
