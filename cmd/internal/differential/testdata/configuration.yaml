apiVersion: v1
kind: Namespace
metadata:
  name: billing
  labels:
    team: payments
    pod-security.kubernetes.io/enforce: baseline
    pod-security.kubernetes.io/enforce-version: v1.30
    pod-security.kubernetes.io/warn: restricted
  annotations: {example.com/owner: payments@example.com}
spec: {finalizers: [kubernetes]}
---
apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
  finalizers: [example.com/in-use]
  ownerReferences:
    - {apiVersion: apps/v1, kind: Deployment, name: web, uid: 6f1c0c52-7d0e-4b8a-9d55-0a4f6e1b2c3d, controller: true}
immutable: true
data:
  currency: EUR
  MAX_ITEMS: "50"
  web.conf: |
    listen 8080;
    root /srv/www;
binaryData: {favicon.ico: AAABAAEAEBA=}
---
apiVersion: v1
kind: Secret
metadata: {name: database, namespace: shop}
type: Opaque
immutable: false
data: {username: c2hvcA==, password: ZXhhbXBsZQ==}
stringData: {url: "postgres://database:5432/shop"}
---
apiVersion: v1
kind: Secret
metadata: {name: web-tls, namespace: shop}
type: kubernetes.io/tls
data: {tls.crt: Y2VydGlmaWNhdGU=, tls.key: a2V5}
---
apiVersion: v1
kind: Secret
metadata: {name: registry, namespace: shop}
type: kubernetes.io/dockerconfigjson
stringData:
  .dockerconfigjson: '{"auths": {"registry.example.com": {"username": "shop", "password": "example"}}}'
---
apiVersion: v1
kind: Secret
metadata: {name: admin, namespace: shop}
type: kubernetes.io/basic-auth
stringData: {username: admin, password: example}
---
apiVersion: v1
kind: Secret
metadata: {name: deploy-key, namespace: shop}
type: kubernetes.io/ssh-auth
data: {ssh-privatekey: ZXhhbXBsZQ==}
---
apiVersion: v1
kind: Secret
metadata:
  name: deployer-token
  namespace: shop
  annotations: {kubernetes.io/service-account.name: deployer}
type: kubernetes.io/service-account-token
---
apiVersion: coordination.k8s.io/v1
kind: Lease
metadata: {name: scheduler, namespace: shop}
spec:
  holderIdentity: scheduler-0
  leaseDurationSeconds: 15
  leaseTransitions: 2
  acquireTime: "2030-01-02T03:04:05.000000Z"
  renewTime: "2030-01-02T03:04:15.000000Z"
