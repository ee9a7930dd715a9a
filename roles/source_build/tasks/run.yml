---
- name: run | Hand the job to the builder
  become: "{{ torchyard_plan.site.become }}"
  block:
    - name: run | Send the wheels that it builds on
      torchyard.gpu.send_files:
        files: "{{ __source_build_claim.to_send }}"
        dest: "{{ torchyard_plan.site.work_dir }}/wheels"
        owner: "{{ torchyard_plan.site.build_user }}"
      when: __source_build_claim.wheels | length > 0

    - name: run | Send the wheels that you downloaded
      torchyard.gpu.send_files:
        files: "{{ torchyard_plan.packages.files }}"
        dest: "{{ __source_build_claim.supplies }}"
        owner: "{{ torchyard_plan.site.build_user }}"
      when: torchyard_plan.packages.files | length > 0 and 'ready_made' not in __source_build_claim.entries

    - name: run | Start or rejoin the job for {{ __source_build_project }}
      torchyard.gpu.build_job:
        project: "{{ __source_build_project }}"
        claim: "{{ __source_build_claim }}"
        tools: "{{ __source_build_tools }}"
        tuning: "{{ __source_build_tuning }}"
        recipe: "{{ source_build_recipe | default({}) }}"
        again: "{{ not __source_build_claim.inputs or (__source_build_project in __source_build_collected and torchyard_plan.site['update']) }}"
      register: __source_build_started
      failed_when: false # no_log would hide the cause, so the next task fails with it
      no_log: true # mirrors and the proxy can hold passwords

    - name: run | Say why the job did not start
      ansible.builtin.fail:
        msg: "{{ __source_build_started.msg }}"
      when: __source_build_started.status is undefined and __source_build_started is not unreachable

# Wheels and logs are readable by all, so this needs no root.
- name: run | Take the result
  become: false
  block:
    - name: run | Wait for {{ __source_build_project }}
      torchyard.gpu.build_wait:
        key: "{{ __source_build_claim.key }}"
        work_dir: "{{ torchyard_plan.site.work_dir }}"
        title: "{{ __source_build_project }}"
        interval: "{{ source_build_progress_seconds }}"
        log_dir: "{{ __torchyard_settings.settings.report_dir }}/logs"
      timeout: 0 # or task_timeout in ansible.cfg would cut the wait; the build itself ends a step that stalls
      register: __source_build_ended

    - name: run | Demand that the job's end was seen
      ansible.builtin.fail:
        msg: The host was lost while it built {{ __source_build_project }}. The build goes on there; run again to rejoin it.
      when: __source_build_ended is unreachable

    - name: run | Add to the wheelhouse the entry for {{ __source_build_project }}
      torchyard.gpu.wheelhouse_add:
        src: "{{ __source_build_ended.output }}"
        inputs: "{{ __source_build_claim.inputs }}"
        key: "{{ __source_build_claim.key }}"
        result: "{{ __source_build_ended.result }}"
      register: __source_build_added
      when: __source_build_claim.inputs is not none
