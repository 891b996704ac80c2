apiVersion: autoscaling/v1
kind: HorizontalPodAutoscaler
metadata: {name: cache, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: ReplicaSet, name: cache}
  minReplicas: 2
  maxReplicas: 6
  targetCPUUtilizationPercentage: 75
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata: {name: web, namespace: shop}
spec:
  scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}
  minReplicas: 3
  maxReplicas: 30
  metrics:
    - {type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 70}}}
    - type: ContainerResource
      containerResource: {name: memory, container: web, target: {type: AverageValue, averageValue: 200Mi}}
    - {type: Pods, pods: {metric: {name: requests_per_second}, target: {type: AverageValue, averageValue: "100"}}}
    - type: Object
      object:
        describedObject: {apiVersion: networking.k8s.io/v1, kind: Ingress, name: web}
        metric: {name: connections}
        target: {type: Value, value: 2k}
    - type: External
      external:
        metric: {name: queue_length, selector: {matchLabels: {queue: orders}}}
        target: {type: Value, value: "30"}
  behavior:
    scaleUp:
      stabilizationWindowSeconds: 0
      selectPolicy: Max
      policies: [{type: Percent, value: 100, periodSeconds: 15}, {type: Pods, value: 4, periodSeconds: 60}]
    scaleDown: {stabilizationWindowSeconds: 300, selectPolicy: Min, policies: [{type: Pods, value: 1, periodSeconds: 120}]}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: web, namespace: shop}
spec:
  minAvailable: 50%
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector: {matchLabels: {app: web}}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata: {name: database, namespace: shop}
spec:
  maxUnavailable: 1
  selector: {matchExpressions: [{key: app, operator: In, values: [database]}]}
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: team, namespace: shop}
spec:
  hard:
    requests.cpu: "20"
    limits.memory: 64Gi
    requests.storage: 1Ti
    services.loadbalancers: 2
    count/deployments.apps: "40"
---
apiVersion: v1
kind: ResourceQuota
metadata: {name: urgent, namespace: shop}
spec:
  hard: {pods: "10", cpu: "8"}
  scopes: [NotTerminating, NotBestEffort]
  scopeSelector:
    matchExpressions: [{scopeName: PriorityClass, operator: In, values: [urgent]}]
---
apiVersion: v1
kind: LimitRange
metadata: {name: defaults, namespace: shop}
spec:
  limits:
    - type: Container
      min: {cpu: 50m, memory: 32Mi}
      defaultRequest: {cpu: 100m, memory: 128Mi}
      default: {cpu: 400m, memory: 512Mi}
      max: {cpu: "2", memory: 4Gi}
      maxLimitRequestRatio: {cpu: "4"}
    - {type: Pod, max: {cpu: "4", memory: 8Gi}}
    - {type: PersistentVolumeClaim, min: {storage: 1Gi}, max: {storage: 200Gi}}
---
apiVersion: scheduling.k8s.io/v1
kind: PriorityClass
metadata: {name: urgent}
value: 100000
globalDefault: false
preemptionPolicy: PreemptLowerPriority
description: For the path from basket to payment.
---
apiVersion: node.k8s.io/v1
kind: RuntimeClass
metadata: {name: sandbox}
handler: runsc
overhead: {podFixed: {cpu: 100m, memory: 64Mi}}
scheduling:
  nodeSelector: {example.com/sandbox: "true"}
  tolerations: [{key: example.com/sandbox, operator: Equal, value: "true", effect: NoSchedule}]
