# Spellbrink servers for Agones. docs/agones.md says how to make the image and the Secret.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: spellbrink
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        # A client uses one port number for both protocols.
        - name: game
          portPolicy: Dynamic
          protocol: TCPUDP
          containerPort: 28777
      health:
        initialDelaySeconds: 20
        periodSeconds: 5
        failureThreshold: 3
      counters:
        rooms:
          count: 0
          capacity: 64
      template:
        spec:
          # SIGTERM lets the matches in play end. This must be a little more than the setting drain_seconds.
          terminationGracePeriodSeconds: 1210
          securityContext:
            fsGroup: 10001
          containers:
            - name: server
              image: spellbrink-server:0.2.0 # Put your registry in front.
              env:
                # One certificate for all, since an address and port pass from server to server.
                - name: SPELLBRINK_CERTIFICATE
                  value: /run/certificate/certificate.pem
                - name: SPELLBRINK_MAX_ROOMS
                  value: "64"
                - name: SPELLBRINK_BOTS
                  value: "4"
                - name: SPELLBRINK_LOG_FORMAT
                  value: json
              resources:
                requests:
                  cpu: "1"
                  memory: 512Mi
                limits:
                  memory: 512Mi
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities:
                  drop: [ALL]
              volumeMounts:
                - name: data
                  mountPath: /data
                - name: certificate
                  mountPath: /run/certificate
                  readOnly: true
          volumes:
            - name: data
              emptyDir: {}
            - name: certificate
              secret:
                secretName: spellbrink-certificate
                defaultMode: 288 # 0440, so the server's group can read it.
