---
- name: clear | Delete what an image is made from
  become: "{{ torchyard_plan.site.become }}"
  block:
    - name: clear | Delete the system
      torchyard.gpu.inside_system:
        prefix: "{{ torchyard_plan.site.prefix }}"
        state: absent

    - name: clear | Delete the release
      torchyard.gpu.release_remove:
        prefix: "{{ torchyard_plan.site.prefix }}"
        work_dir: "{{ torchyard_plan.site.work_dir }}"
        owner: "{{ torchyard_plan.site.user }}"

    # A host with no Python of its own runs the modules on one that lies in there.
    - name: clear | Delete the work directory
      ansible.builtin.file:
        path: "{{ torchyard_plan.site.work_dir }}"
        state: absent
      when: not ansible_python_interpreter.startswith(torchyard_plan.site.work_dir)
