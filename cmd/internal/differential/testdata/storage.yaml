apiVersion: v1
kind: PersistentVolume
metadata: {name: orders, labels: {purpose: orders}}
spec:
  capacity: {storage: 100Gi}
  accessModes: [ReadWriteOnce]
  volumeMode: Filesystem
  persistentVolumeReclaimPolicy: Retain
  storageClassName: fast
  claimRef: {namespace: shop, name: orders}
  csi:
    driver: disk.example.com
    volumeHandle: vol-0a1b2c
    fsType: ext4
    volumeAttributes: {tier: ssd}
    nodePublishSecretRef: {name: disk, namespace: shop}
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: local}
spec:
  capacity: {storage: 1Ti}
  accessModes: [ReadWriteOncePod]
  persistentVolumeReclaimPolicy: Delete
  local: {path: /mnt/disks/ssd0}
  nodeAffinity:
    required:
      nodeSelectorTerms:
        - matchExpressions: [{key: kubernetes.io/hostname, operator: In, values: [node-1]}]
---
apiVersion: v1
kind: PersistentVolume
metadata: {name: shared}
spec:
  capacity: {storage: 500Gi}
  accessModes: [ReadWriteMany, ReadOnlyMany]
  mountOptions: [hard, nfsvers=4.1]
  nfs: {server: files.example.com, path: /exports/shared}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: orders, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  volumeMode: Filesystem
  storageClassName: fast
  volumeName: orders
  selector: {matchLabels: {purpose: orders}}
  resources: {requests: {storage: 100Gi}}
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata: {name: restored, namespace: shop}
spec:
  accessModes: [ReadWriteOnce]
  dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}
  resources: {requests: {storage: 20Gi}, limits: {storage: 40Gi}}
---
apiVersion: storage.k8s.io/v1
kind: StorageClass
metadata:
  name: fast
  annotations: {storageclass.kubernetes.io/is-default-class: "true"}
provisioner: disk.example.com
parameters: {type: ssd, encrypted: "true", iops: "3000"}
reclaimPolicy: Delete
volumeBindingMode: WaitForFirstConsumer
allowVolumeExpansion: true
mountOptions: [discard]
allowedTopologies:
  - matchLabelExpressions: [{key: topology.kubernetes.io/zone, values: [west-a, west-b]}]
---
apiVersion: storage.k8s.io/v1
kind: CSIDriver
metadata: {name: disk.example.com}
spec:
  attachRequired: true
  podInfoOnMount: true
  storageCapacity: false
  requiresRepublish: true
  fsGroupPolicy: File
  volumeLifecycleModes: [Persistent, Ephemeral]
  tokenRequests: [{audience: disk, expirationSeconds: 3600}]
