---
- name: add_packages | Ask the package manager
  block:
    - name: add_packages | Install what is missing
      torchyard.gpu.os_packages:
        name: "{{ __toolchain_wanted }}"
      environment: "{{ torchyard_plan.site.download_env }}"
      register: __toolchain_installed
  rescue:
    - name: add_packages | Explain the failed install
      ansible.builtin.fail:
        msg: "{{ ['The build packages could not be installed.', ansible_failed_result.msg, __toolchain_repository_hint] | select | join(' ') }}"

- name: add_packages | Remember what was added
  when: __toolchain_installed.added | length > 0 and not ansible_check_mode
  block:
    - name: add_packages | Read what earlier runs added
      ansible.builtin.import_tasks: read_record.yml

    - name: add_packages | Make the role's directory
      ansible.builtin.file:
        path: "{{ __toolchain_directory }}"
        state: directory
        mode: "0755"

    - name: add_packages | Write the record
      ansible.builtin.copy:
        content: "{{ {'format': 1, 'packages': __toolchain_added | union(__toolchain_installed.added) | sort} | to_nice_json }}\n"
        dest: "{{ __toolchain_record }}"
        mode: "0644"
