module "sibling" { source = "../echo" }
