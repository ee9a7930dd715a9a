---
# What conda-forge is known to hold, for torchyard_toolkit: conda. CondaOffer in ../catalogue.py explains the fields.
oldest_cuda: "12.6"
confirmed_cuda: ["12.8", "12.9", "13.1", "13.2"]
oldest_glibc: "2.28"
cudnn: {"12": 9.10.2, "13": 9.20.0}
gcc: {default: 13, packaged: [11, 12, 13, 14, 15]}
