apiVersion: v2
name: ingress-nginx
version: 0.1.0
