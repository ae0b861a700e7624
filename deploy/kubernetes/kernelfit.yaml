# The replicas. They need the secrets kernelfit-tls and kernelfit-tokens: see docs/deployment.md.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: kernelfit
spec:
  selector:
    matchLabels: { app.kubernetes.io/name: kernelfit }
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  template:
    metadata:
      labels: { app.kubernetes.io/name: kernelfit }
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9090"
    spec:
      automountServiceAccountToken: false
      # Kubernetes would otherwise describe the Service in KERNELFIT_* variables, which are settings here.
      enableServiceLinks: false
      # More than the drain's delay and timeout together.
      terminationGracePeriodSeconds: 75
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: kernelfit }
      containers:
        - name: kernelfit
          image: kernelfit
          env:
            - { name: KERNELFIT_TLS_CERT, value: /run/secrets/tls/tls.crt }
            - { name: KERNELFIT_TLS_KEY, value: /run/secrets/tls/tls.key }
            - { name: KERNELFIT_TOKEN_FILE, value: /run/secrets/tokens/tokens }
            - { name: KERNELFIT_REDIS_URL, value: "redis://kernelfit-valkey:6379" }
            - { name: KERNELFIT_WORKER_MEMORY, value: 2GiB }
            - { name: KERNELFIT_DRAIN_DELAY, value: "10" }
            - { name: KERNELFIT_DRAIN_TIMEOUT, value: "60" }
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: http, containerPort: 9090 }
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 1
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 10
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 2
            timeoutSeconds: 2
          # The CPU limit sets the number of workers.
          resources:
            requests: { cpu: "4", memory: 4Gi, ephemeral-storage: 12Gi }
            limits: { cpu: "4", memory: 10Gi, ephemeral-storage: 16Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: tmp, mountPath: /tmp }
            - { name: tls, mountPath: /run/secrets/tls, readOnly: true }
            - { name: tokens, mountPath: /run/secrets/tokens, readOnly: true }
      volumes:
        - { name: tmp, emptyDir: { sizeLimit: 16Gi } }
        - { name: tls, secret: { secretName: kernelfit-tls } }
        - { name: tokens, secret: { secretName: kernelfit-tokens } }
---
# It balances connections. That spreads short-lived build jobs; put a gRPC-aware proxy in front for long-lived clients.
apiVersion: v1
kind: Service
metadata:
  name: kernelfit
spec:
  selector: { app.kubernetes.io/name: kernelfit }
  ports:
    - { name: grpc, port: 50051, targetPort: grpc }
