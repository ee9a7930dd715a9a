---
- name: Manage the repository {{ signed_repo_name }}
  become: "{{ torchyard_plan.site.become }}"
  environment: "{{ torchyard_plan.site.download_env }}"
  block:
    - name: Bring the repository to the state {{ signed_repo_state }}
      ansible.builtin.include_tasks: "{{ signed_repo_state }}.yml"
