---
- name: access | Look at the GPU's device
  ansible.builtin.stat:
    path: /dev/kfd
  register: __inside_device

- name: access | Add the owner to its group
  ansible.builtin.user:
    name: "{{ torchyard_plan.site.user }}"
    groups: ["{{ __inside_device.stat.gr_name }}"]
    append: true
    create_home: false
  when: __inside_device.stat.gr_name | default('root') != 'root' and not __inside_device.stat.woth
