---
# A node that failed stays drained. Its reason shows who did that, so the run that fixes it resumes it.
- name: Resume the node, if it works and drain.yml drained it
  delegate_to: "{{ slurm_controller }}"
  become: true
  when: torchyard_status not in ['failed', 'unreachable']
  block:
    - name: Read the node's state and its reason
      ansible.builtin.command:
        argv: [sinfo, --all, --noheader, --Node, "--nodes={{ slurm_node }}", --format=%T|%E]
      changed_when: false
      register: slurm_node_state

    # Slurm can keep the reason of a node that is back in service, and refuses to resume that one.
    - name: Resume it
      ansible.builtin.command:
        argv: [scontrol, update, "NodeName={{ slurm_node }}", State=RESUME]
      when: slurm_node_state is reachable and slurm_node_state.stdout is match('drain[^|]*[|]torchyard$', multiline=true)
      changed_when: true
      register: slurm_resumed

    - name: Notice a controller that was lost
      ansible.builtin.fail:
        msg: "{{ slurm_controller }} could not be reached."
      when: slurm_node_state is unreachable or slurm_resumed is unreachable
