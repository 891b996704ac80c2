c = "source.auto.tfvars"
