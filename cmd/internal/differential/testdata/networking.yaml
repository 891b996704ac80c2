apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: web
  namespace: shop
  annotations: {cert-manager.io/cluster-issuer: public}
spec:
  ingressClassName: edge
  defaultBackend: {service: {name: fallback, port: {number: 80}}}
  tls: [{hosts: [shop.example.com, "*.shop.example.com"], secretName: web-tls}]
  rules:
    - host: shop.example.com
      http:
        paths:
          - {path: /, pathType: Prefix, backend: {service: {name: web, port: {name: http}}}}
          - {path: /api/v1, pathType: Exact, backend: {service: {name: api, port: {number: 8080}}}}
    - host: "*.shop.example.com"
      http:
        paths:
          - path: /static
            pathType: ImplementationSpecific
            backend: {resource: {apiGroup: storage.example.com, kind: Bucket, name: assets}}
---
apiVersion: networking.k8s.io/v1
kind: IngressClass
metadata:
  name: edge
  annotations: {ingressclass.kubernetes.io/is-default-class: "true"}
spec:
  controller: example.com/ingress-controller
  parameters: {apiGroup: edge.example.com, kind: Settings, name: public, scope: Namespace, namespace: shop}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata: {name: database, namespace: shop}
spec:
  podSelector: {matchLabels: {app: database}}
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: {matchExpressions: [{key: app, operator: In, values: [web, checkout]}]}
        - namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: monitoring}}
        - ipBlock: {cidr: 10.20.0.0/16, except: [10.20.9.0/24]}
      ports: [{protocol: TCP, port: 5432}, {port: metrics}]
  egress:
    - to: [{namespaceSelector: {}, podSelector: {matchLabels: {k8s-app: kube-dns}}}]
      ports: [{protocol: UDP, port: 53}]
    - to: [{ipBlock: {cidr: "2001:db8::/32"}}]
      ports: [{protocol: TCP, port: 9000, endPort: 9100}]
