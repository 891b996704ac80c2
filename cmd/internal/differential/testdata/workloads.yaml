apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  namespace: shop
  labels: {app: web, tier: front}
  annotations: {example.com/owner: storefront@example.com}
spec:
  replicas: 3
  minReadySeconds: 10
  progressDeadlineSeconds: 300
  revisionHistoryLimit: 5
  strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 25%, maxUnavailable: 0}}
  selector: {matchLabels: {app: web}}
  template:
    metadata:
      labels: {app: web, tier: front}
      annotations: {checksum/config: 9f86d081}
    spec:
      serviceAccountName: web
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms:
              - matchExpressions:
                  - {key: kubernetes.io/arch, operator: In, values: [amd64, arm64]}
                  - {key: example.com/draining, operator: DoesNotExist}
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 20
              preference: {matchExpressions: [{key: example.com/generation, operator: Gt, values: ["5"]}]}
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}}
      topologySpreadConstraints:
        - maxSkew: 1
          minDomains: 2
          topologyKey: topology.kubernetes.io/zone
          whenUnsatisfiable: DoNotSchedule
          nodeTaintsPolicy: Honor
          matchLabelKeys: [pod-template-hash]
          labelSelector: {matchLabels: {app: web}}
      containers:
        - name: web
          image: registry.example.com/web:1.29
          ports: [{name: http, containerPort: 8080}, {name: https, containerPort: 8443}]
          envFrom:
            - {prefix: APP_, configMapRef: {name: settings}}
            - secretRef: {name: credentials, optional: true}
          env:
            - {name: WORKERS, value: "4"}
            - {name: CURRENCY, valueFrom: {configMapKeyRef: {name: settings, key: currency}}}
            - {name: MEMORY, valueFrom: {resourceFieldRef: {resource: limits.memory, divisor: 1Mi}}}
          resources:
            requests: {cpu: 100m, memory: 128Mi}
            limits: {cpu: 500m, memory: 256Mi}
          livenessProbe:
            httpGet: {path: /healthz, port: http, scheme: HTTP, httpHeaders: [{name: X-Probe, value: live}]}
            initialDelaySeconds: 5
            timeoutSeconds: 2
            successThreshold: 1
            failureThreshold: 3
          readinessProbe: {httpGet: {path: /ready, port: 8080}, periodSeconds: 5}
          lifecycle: {preStop: {sleep: {seconds: 10}}}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL], add: [NET_BIND_SERVICE]}
            seccompProfile: {type: RuntimeDefault}
          volumeMounts:
            - {name: config, mountPath: /etc/web/web.conf, subPath: web.conf}
            - {name: tls, mountPath: /etc/tls, readOnly: true}
        - name: exporter
          image: registry.example.com/exporter:0.11
          ports: [{name: metrics, containerPort: 9113}]
          livenessProbe: {exec: {command: [/bin/check]}}
      volumes:
        - {name: config, configMap: {name: web, defaultMode: 0o644, items: [{key: web.conf, path: web.conf}]}}
        - {name: tls, secret: {secretName: web-tls, defaultMode: 0o400}}
---
apiVersion: apps/v1
kind: Deployment
metadata: {name: wiki, namespace: shop}
spec:
  replicas: 1
  paused: false
  strategy: {type: Recreate}
  selector:
    matchExpressions: [{key: app, operator: In, values: [wiki, docs]}]
  template:
    metadata: {labels: {app: wiki}}
    spec:
      restartPolicy: Always
      runtimeClassName: sandbox
      containers:
        - name: wiki
          image: registry.example.com/wiki:2
          lifecycle: {postStart: {exec: {command: [/bin/reindex]}}}
          volumeMounts: [{name: pages, mountPath: /pages}]
      volumes: [{name: pages, persistentVolumeClaim: {claimName: wiki}}]
---
apiVersion: apps/v1
kind: StatefulSet
metadata: {name: database, namespace: shop}
spec:
  serviceName: database
  replicas: 3
  podManagementPolicy: Parallel
  ordinals: {start: 1}
  updateStrategy: {type: RollingUpdate, rollingUpdate: {partition: 1}}
  persistentVolumeClaimRetentionPolicy: {whenDeleted: Retain, whenScaled: Delete}
  selector: {matchLabels: {app: database}}
  template:
    metadata: {labels: {app: database}}
    spec:
      securityContext: {fsGroup: 999}
      affinity:
        podAntiAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            - topologyKey: kubernetes.io/hostname
              namespaces: [shop]
              labelSelector: {matchExpressions: [{key: app, operator: In, values: [database]}]}
      containers:
        - name: postgres
          image: postgres:17
          ports: [{name: sql, containerPort: 5432}]
          env: [{name: PGDATA, value: /data/postgres}]
          readinessProbe: {exec: {command: [pg_isready]}, periodSeconds: 10}
          resources: {requests: {cpu: 2, memory: 4Gi}, limits: {memory: 4Gi}}
          volumeMounts: [{name: data, mountPath: /data}, {name: shm, mountPath: /dev/shm}]
      volumes: [{name: shm, emptyDir: {medium: Memory}}]
  volumeClaimTemplates:
    - metadata: {name: data, labels: {app: database}}
      spec:
        accessModes: [ReadWriteOnce]
        storageClassName: fast
        volumeMode: Filesystem
        resources: {requests: {storage: 50Gi}}
---
apiVersion: apps/v1
kind: DaemonSet
metadata: {name: collector, namespace: shop}
spec:
  minReadySeconds: 5
  updateStrategy: {type: RollingUpdate, rollingUpdate: {maxUnavailable: 10%, maxSurge: 0}}
  selector: {matchLabels: {app: collector}}
  template:
    metadata: {labels: {app: collector}}
    spec:
      hostNetwork: true
      hostPID: true
      dnsPolicy: ClusterFirstWithHostNet
      priorityClassName: system-node-critical
      nodeSelector: {kubernetes.io/os: linux}
      tolerations:
        - operator: Exists
        - {key: dedicated, operator: Equal, value: batch, effect: NoSchedule}
        - {key: node.kubernetes.io/unreachable, operator: Exists, effect: NoExecute, tolerationSeconds: 120}
      containers:
        - name: collector
          image: registry.example.com/collector:3.2
          ports:
            - {name: metrics, containerPort: 9100, hostPort: 9100}
            - {name: statsd, containerPort: 8125, hostPort: 8125, protocol: UDP}
          env: [{name: NODE, valueFrom: {fieldRef: {fieldPath: spec.nodeName}}}]
          securityContext: {privileged: false, runAsUser: 0, procMount: Default}
          volumeMounts:
            - {name: logs, mountPath: /var/log, readOnly: true, mountPropagation: HostToContainer}
            - {name: state, mountPath: /state, subPathExpr: $(NODE)}
      volumes:
        - {name: logs, hostPath: {path: /var/log, type: Directory}}
        - {name: state, hostPath: {path: /var/lib/collector, type: DirectoryOrCreate}}
---
apiVersion: apps/v1
kind: ReplicaSet
metadata: {name: cache, namespace: shop}
spec:
  replicas: 2
  minReadySeconds: 3
  selector:
    matchLabels: {app: cache}
    matchExpressions: [{key: track, operator: NotIn, values: [canary]}]
  template:
    metadata: {labels: {app: cache, track: stable}}
    spec:
      containers:
        - name: cache
          image: memcached:1.6
          ports: [{name: cache, containerPort: 11211}]
          livenessProbe: {tcpSocket: {port: cache}, terminationGracePeriodSeconds: 5}
---
apiVersion: v1
kind: ReplicationController
metadata: {name: legacy, namespace: shop}
spec:
  replicas: 2
  minReadySeconds: 3
  selector: {app: legacy}
  template:
    metadata: {labels: {app: legacy}}
    spec:
      containers:
        - name: legacy
          image: registry.example.com/legacy:0.9
          ports: [{containerPort: 80}]
          volumeMounts: [{name: about, mountPath: /about}]
      volumes:
        - name: about
          downwardAPI:
            items: [{path: cpu, resourceFieldRef: {containerName: legacy, resource: requests.cpu, divisor: 1m}}]
