apiVersion: apiregistration.k8s.io/v1
kind: APIService
metadata: {name: v1beta1.metrics.example.com}
spec:
  group: metrics.example.com
  version: v1beta1
  groupPriorityMinimum: 100
  versionPriority: 100
  insecureSkipTLSVerify: true
  service: {name: metrics, namespace: shop, port: 443}
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingWebhookConfiguration
metadata: {name: policy}
webhooks:
  - name: workloads.policy.example.com
    admissionReviewVersions: [v1, v1beta1]
    sideEffects: None
    failurePolicy: Fail
    matchPolicy: Equivalent
    timeoutSeconds: 5
    clientConfig:
      caBundle: Y2VydGlmaWNhdGU=
      service: {name: policy, namespace: shop, path: /validate/workloads, port: 8443}
    namespaceSelector:
      matchExpressions: [{key: kubernetes.io/metadata.name, operator: NotIn, values: [kube-system]}]
    matchConditions: [{name: not-a-node, expression: '!("system:nodes" in request.userInfo.groups)'}]
    rules:
      - {apiGroups: [apps], apiVersions: [v1], resources: [deployments, statefulsets], operations: [CREATE, UPDATE], scope: Namespaced}
  - name: deletions.policy.example.com
    admissionReviewVersions: [v1]
    sideEffects: NoneOnDryRun
    clientConfig: {url: "https://policy.example.com/deletions"}
    rules: [{apiGroups: ["*"], apiVersions: ["*"], resources: ["*"], operations: [DELETE]}]
---
apiVersion: admissionregistration.k8s.io/v1
kind: MutatingWebhookConfiguration
metadata: {name: injector}
webhooks:
  - name: sidecar.mesh.example.com
    admissionReviewVersions: [v1]
    sideEffects: None
    failurePolicy: Ignore
    reinvocationPolicy: IfNeeded
    timeoutSeconds: 10
    clientConfig: {service: {name: injector, namespace: shop, path: /inject}}
    objectSelector: {matchLabels: {mesh.example.com/inject: "true"}}
    rules: [{apiGroups: [""], apiVersions: [v1], resources: [pods], operations: [CREATE]}]
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: databases.db.example.com}
spec:
  group: db.example.com
  scope: Namespaced
  names: {kind: Database, listKind: DatabaseList, plural: databases, singular: database, shortNames: [db], categories: [all]}
  conversion: {strategy: None}
  versions:
    - name: v1
      served: true
      storage: true
      subresources:
        status: {}
        scale: {specReplicasPath: .spec.replicas, statusReplicasPath: .status.replicas}
      additionalPrinterColumns: [{name: Engine, type: string, jsonPath: .spec.engine, priority: 0}]
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              required: [engine]
              x-kubernetes-validations: [{rule: has(self.engine), message: an engine is needed}]
              properties:
                engine: {type: string, enum: [postgres, mysql]}
                replicas: {type: integer, minimum: 1, maximum: 9, default: 1}
                size: {type: string, pattern: "^[0-9]+Gi$"}
                port: {x-kubernetes-int-or-string: true}
                users:
                  type: array
                  maxItems: 20
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string, maxLength: 63}}}
            status: {type: object, x-kubernetes-preserve-unknown-fields: true}
    - name: v1beta1
      served: true
      storage: false
      deprecated: true
      deprecationWarning: Use v1.
      schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: tenants.platform.example.com}
spec:
  group: platform.example.com
  scope: Cluster
  names: {kind: Tenant, plural: tenants}
  conversion:
    strategy: Webhook
    webhook:
      conversionReviewVersions: [v1]
      clientConfig: {service: {name: platform, namespace: shop, path: /convert, port: 443}}
  versions:
    - name: v1alpha1
      served: true
      storage: true
      schema:
        openAPIV3Schema:
          type: object
          properties:
            spec: {type: object, additionalProperties: {type: string}}
