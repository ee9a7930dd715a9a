---
argument_specs:
  main:
    short_description: Provide the system of torchyard_inside, and send the modules that follow into it
    description:
      - For the collection's playbooks, which plan first.
    options:
      inside_images:
        description: >-
          Maps a system, such as C(ubuntu-22.04), to the image to use in place of its official one. A host that has
          already set up that system keeps it.
        type: raw
        default: {}
      inside_pull:
        description: Let Podman download an image that it lacks.
        type: bool
        default: true
      inside_image_name:
        description: The name of the images that the playbook C(image) bakes. Their tag is the release's id.
        type: str
        default: localhost/pytorch
      inside_image_dir:
        description: The directory on the host in which that playbook leaves Apptainer files.
        type: str
        default: /var/lib/torchyard-images
