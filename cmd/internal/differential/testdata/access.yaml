apiVersion: v1
kind: ServiceAccount
metadata:
  name: deployer
  namespace: shop
  labels: {app: deployer}
  annotations: {eks.amazonaws.com/role-arn: "arn:aws:iam::111122223333:role/deployer"}
automountServiceAccountToken: false
imagePullSecrets: [{name: registry}]
secrets: [{name: deployer-token}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata: {name: deployer, namespace: shop}
rules:
  - {apiGroups: [apps], resources: [deployments, deployments/scale], verbs: [get, patch]}
  - {apiGroups: [""], resources: [secrets], resourceNames: [registry], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: RoleBinding
metadata: {name: deployer, namespace: shop}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: Role, name: deployer}
subjects:
  - {kind: ServiceAccount, name: deployer, namespace: shop}
  - {apiGroup: rbac.authorization.k8s.io, kind: User, name: kim@example.com}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata:
  name: "example:scraper"
  labels: {example.com/aggregate-to-monitoring: "true"}
rules:
  - {apiGroups: [""], resources: [nodes, nodes/metrics, pods], verbs: [get, list, watch]}
  - {nonResourceURLs: [/metrics, /healthz/*], verbs: [get]}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRole
metadata: {name: monitoring}
aggregationRule:
  clusterRoleSelectors: [{matchLabels: {example.com/aggregate-to-monitoring: "true"}}]
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata: {name: monitoring}
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: monitoring}
subjects:
  - {kind: ServiceAccount, name: scraper, namespace: shop}
  - {apiGroup: rbac.authorization.k8s.io, kind: Group, name: "oidc:operators"}
