apiVersion: v1
kind: Pod
metadata:
  name: checkout
  namespace: shop
  labels: {app.kubernetes.io/name: checkout, app.kubernetes.io/version: 2.4.1}
  annotations: {prometheus.io/scrape: "true", controller.kubernetes.io/pod-deletion-cost: "10"}
spec:
  serviceAccountName: checkout
  automountServiceAccountToken: false
  restartPolicy: Always
  terminationGracePeriodSeconds: 45
  hostname: checkout
  subdomain: backends
  os: {name: linux}
  dnsPolicy: None
  dnsConfig:
    nameservers: [192.0.2.10]
    searches: [shop.svc.cluster.local, example.com]
    options: [{name: ndots, value: "2"}, {name: edns0}]
  hostAliases: [{ip: 198.51.100.7, hostnames: [ledger.example.com, ledger]}]
  imagePullSecrets: [{name: registry}]
  readinessGates: [{conditionType: example.com/registered}]
  securityContext:
    runAsUser: 1000
    runAsGroup: 1000
    runAsNonRoot: true
    fsGroup: 2000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [3000]
    seccompProfile: {type: Localhost, localhostProfile: profiles/checkout.json}
    sysctls: [{name: net.ipv4.tcp_syncookies, value: "1"}]
  initContainers:
    - name: migrate
      image: registry.example.com/checkout:2.4.1
      command: [/bin/migrate, --wait]
      volumeMounts: [{name: scratch, mountPath: /tmp}]
    - name: proxy
      image: registry.example.com/proxy:1.8
      restartPolicy: Always
      startupProbe: {tcpSocket: {port: 5432}, periodSeconds: 2, failureThreshold: 30}
  containers:
    - name: checkout
      image: registry.example.com/checkout:2.4.1
      imagePullPolicy: IfNotPresent
      workingDir: /srv
      terminationMessagePolicy: FallbackToLogsOnError
      ports:
        - {name: http, containerPort: 8080, protocol: TCP}
        - {name: grpc, containerPort: 9090}
      env:
        - {name: LOG_LEVEL, value: info}
        - {name: POD_IP, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: status.podIP}}}
        - {name: PASSWORD, valueFrom: {secretKeyRef: {name: database, key: password}}}
      resources:
        requests: {cpu: 250m, memory: 256Mi}
        limits: {cpu: "1", memory: 512Mi}
      resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]
      readinessProbe: {grpc: {port: 9090, service: checkout}, successThreshold: 2}
      volumeMounts:
        - {name: scratch, mountPath: /tmp}
        - {name: identity, mountPath: /var/run/identity, readOnly: true}
  volumes:
    - {name: scratch, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
    - name: identity
      projected:
        defaultMode: 0o440
        sources:
          - serviceAccountToken: {audience: ledger, expirationSeconds: 3600, path: token}
          - configMap: {name: trust, items: [{key: ca.crt, path: ca.crt}]}
          - secret: {name: client, items: [{key: tls.key, path: tls.key, mode: 0o400}]}
          - downwardAPI: {items: [{path: labels, fieldRef: {fieldPath: metadata.labels}}]}
---
apiVersion: v1
kind: Pod
metadata: {name: trainer, namespace: shop}
spec:
  restartPolicy: Never
  activeDeadlineSeconds: 7200
  priorityClassName: system-cluster-critical
  schedulerName: default-scheduler
  schedulingGates: [{name: example.com/quota}]
  shareProcessNamespace: true
  nodeSelector: {kubernetes.io/arch: amd64}
  tolerations: [{key: example.com/gpu, operator: Exists, effect: NoSchedule}]
  containers:
    - name: trainer
      image: registry.example.com/trainer:7
      args: [--epochs, "40"]
      resources:
        requests: {example.com/gpu: 1, hugepages-2Mi: 128Mi, memory: 8Gi}
        limits: {example.com/gpu: 1, hugepages-2Mi: 128Mi, memory: 8Gi, ephemeral-storage: 20Gi}
      securityContext:
        appArmorProfile: {type: RuntimeDefault}
        seLinuxOptions: {level: "s0:c123,c456"}
      volumeDevices: [{name: raw, devicePath: /dev/xvda}]
      volumeMounts:
        - {name: samples, mountPath: /samples, subPath: images/2030}
        - {name: work, mountPath: /work}
        - {name: keys, mountPath: /keys}
  volumes:
    - {name: raw, persistentVolumeClaim: {claimName: raw}}
    - {name: samples, nfs: {server: files.example.com, path: /exports/samples, readOnly: true}}
    - {name: keys, csi: {driver: secrets.example.com, readOnly: true, volumeAttributes: {class: trainer}}}
    - name: work
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {purpose: scratch}}
          spec:
            accessModes: [ReadWriteOnce]
            storageClassName: fast
            resources: {requests: {storage: 100Gi}}
