# The shared cache. Losing it costs only time, so it has one replica and no disk.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kernelfit-valkey
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: kernelfit-valkey }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kernelfit-valkey }
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: valkey
          image: valkey/valkey:8-alpine
          args: ["valkey-server", "--save", "", "--maxmemory", "3gb", "--maxmemory-policy", "allkeys-lru"]
          ports:
            - { name: redis, containerPort: 6379 }
          livenessProbe:
            tcpSocket: { port: redis }
          readinessProbe:
            tcpSocket: { port: redis }
          resources:
            requests: { cpu: 250m, memory: 4Gi }
            limits: { cpu: "1", memory: 4Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: kernelfit-valkey
spec:
  selector: { app.kubernetes.io/name: kernelfit-valkey }
  ports:
    - { name: redis, port: 6379, targetPort: redis }
---
# Whoever can write to the cache can forge reports, so only the replicas may reach it.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: kernelfit-valkey
spec:
  podSelector:
    matchLabels: { app.kubernetes.io/name: kernelfit-valkey }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector:
            matchLabels: { app.kubernetes.io/name: kernelfit }
      ports:
        - { port: 6379 }
