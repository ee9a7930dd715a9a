---
- name: remove_added | Remove the packages that this role added
  become: "{{ torchyard_plan.site.become }}"
  when: toolchain_remove_added | bool and torchyard_plan.site.system_packages
  block:
    - name: remove_added | Load the names for this system
      ansible.builtin.import_tasks: load.yml

    - name: remove_added | Read what was added
      ansible.builtin.import_tasks: read_record.yml

    - name: remove_added | Remove what nothing else needs
      torchyard.gpu.os_packages:
        name: >-
          {{ __toolchain_added | reject('search', __toolchain_run_time_pattern) | reject('in', toolchain_keep_packages | torchyard.gpu.words)
             | reject('in', __toolchain_compiler.packages if toolchain_set_default | bool else [])
             | reject('in', __toolchain_compiler.packages + __toolchain_base_packages if __toolchain_used_at_run_time else []) }}
        state: absent
        if_needed: keep
      register: __toolchain_removed

    - name: remove_added | Record what is left
      ansible.builtin.copy:
        content: "{{ {'format': 1, 'packages': __toolchain_added | reject('in', __toolchain_removed.removed) | list} | to_nice_json }}\n"
        dest: "{{ __toolchain_record }}"
        mode: "0644"
      when: __toolchain_removed.removed | length > 0
