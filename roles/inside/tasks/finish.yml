---
- name: finish | Come out of the container
  ansible.builtin.import_tasks: leave.yml

- name: finish | Take the setuid bits from what was installed in it
  torchyard.gpu.inside_system:
    prefix: "{{ torchyard_plan.site.prefix }}"
    system: "{{ torchyard_plan.inside }}"
    state: disarmed
  become: "{{ torchyard_plan.site.become }}"
