apiVersion: v1
kind: Service
metadata: {name: web, namespace: shop, labels: {app: web}}
spec:
  type: ClusterIP
  clusterIP: 192.0.2.10
  ipFamilyPolicy: SingleStack
  ipFamilies: [IPv4]
  internalTrafficPolicy: Cluster
  trafficDistribution: PreferClose
  sessionAffinity: ClientIP
  sessionAffinityConfig: {clientIP: {timeoutSeconds: 600}}
  selector: {app: web}
  ports:
    - {name: http, port: 80, targetPort: http, appProtocol: kubernetes.io/h2c}
    - {name: metrics, port: 9113, targetPort: 9113, protocol: TCP}
---
apiVersion: v1
kind: Service
metadata: {name: database, namespace: shop}
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app: database}
  ports: [{port: 5432, targetPort: sql}]
---
apiVersion: v1
kind: Service
metadata: {name: resolver, namespace: shop}
spec:
  type: NodePort
  externalTrafficPolicy: Cluster
  externalIPs: [198.51.100.20]
  selector: {app: resolver}
  ports:
    - {name: dns, port: 53, protocol: UDP, nodePort: 30053}
    - {name: dns-tcp, port: 53, protocol: TCP, nodePort: 30054}
---
apiVersion: v1
kind: Service
metadata:
  name: edge
  namespace: shop
  annotations: {service.beta.kubernetes.io/aws-load-balancer-type: external}
spec:
  type: LoadBalancer
  loadBalancerClass: example.com/balancer
  loadBalancerSourceRanges: [198.51.100.0/24, 203.0.113.0/24]
  allocateLoadBalancerNodePorts: true
  externalTrafficPolicy: Local
  healthCheckNodePort: 30080
  selector: {app: edge}
  ports:
    - {name: http, port: 80, targetPort: 8080}
    - {name: https, port: 443, targetPort: 8443}
---
apiVersion: v1
kind: Service
metadata: {name: ledger, namespace: shop}
spec: {type: ExternalName, externalName: ledger.example.com}
---
apiVersion: v1
kind: Endpoints
metadata: {name: mainframe, namespace: shop}
subsets:
  - addresses:
      - {ip: 198.51.100.4, hostname: primary, nodeName: node-1}
      - ip: 198.51.100.5
    notReadyAddresses: [{ip: 198.51.100.6}]
    ports:
      - {name: sql, port: 1433, protocol: TCP}
      - {name: admin, port: 8443, appProtocol: https}
---
apiVersion: discovery.k8s.io/v1
kind: EndpointSlice
metadata: {name: mainframe, namespace: shop, labels: {kubernetes.io/service-name: mainframe}}
addressType: IPv4
ports:
  - {name: sql, port: 1433, protocol: TCP}
  - {name: admin, port: 8443, appProtocol: https}
endpoints:
  - addresses: [198.51.100.4]
    conditions: {ready: true}
    hostname: primary
    nodeName: node-1
    zone: west-a
    hints: {forZones: [{name: west-a}]}
  - addresses: [198.51.100.5]
