---
# By the first half of a system's name. The second half is the tag.
__inside_repositories:
  centos: quay.io/centos/centos
  debian: docker.io/library/debian
  rocky: quay.io/rockylinux/rockylinux
  ubuntu: docker.io/library/ubuntu
# Debian's podman only recommends what users without root need.
__inside_engine_packages:
  apt: [podman, crun, uidmap, catatonit]
  yum: [podman, crun]
__inside_scripts: [enter, manage, python, shares.sh]
