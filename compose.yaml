# `docker compose up`, then http://127.0.0.1:4717. Both ports are open to this machine only.
services:
  tidemark:
    build: .
    command: serve --host 0.0.0.0 --open --data /data
    ports: ['127.0.0.1:4717:4717']
    environment:
      KAFKA_BROKERS: kafka:19092
      TIDEMARK_PUBLIC_URL: http://127.0.0.1:4717
    volumes: ['labs:/data']
    depends_on:
      kafka: { condition: service_healthy }
    restart: unless-stopped

  kafka:
    image: apache/kafka:4.4.0
    ports: ['127.0.0.1:9092:9092']
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: LAB://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: LAB://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: LAB:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: LAB
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: 'false'
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_LOG_FLUSH_INTERVAL_MESSAGES: 1
      KAFKA_LOG_INDEX_SIZE_MAX_BYTES: 65536
    volumes: ['kafka:/var/lib/kafka/data']
    healthcheck:
      test: ['CMD', 'bash', '-c', 'exec 3<>/dev/tcp/kafka/19092']
      interval: 3s
      timeout: 3s
      retries: 40
    restart: unless-stopped

volumes:
  labs:
  kafka:
