# Adds sign-in through an OpenID Connect provider. See docs/deployment.md.
services:
  app:
    environment:
      CHAT_AGENT_AUTH: proxy
      # The ingress alone. Connections to the app's published port come from the network's gateway.
      CHAT_AGENT_TRUSTED_PROXIES: 172.30.87.2

  oauth:
    image: quay.io/oauth2-proxy/oauth2-proxy:v7.15.6
    restart: unless-stopped
    environment:
      OAUTH2_PROXY_PROVIDER: oidc
      OAUTH2_PROXY_OIDC_ISSUER_URL: ${OAUTH_ISSUER_URL:?Set it to the provider's issuer URL}
      OAUTH2_PROXY_CLIENT_ID: ${OAUTH_CLIENT_ID:?Register a client with the provider}
      OAUTH2_PROXY_CLIENT_SECRET: ${OAUTH_CLIENT_SECRET:?Register a client with the provider}
      OAUTH2_PROXY_COOKIE_SECRET: ${OAUTH_COOKIE_SECRET:?Set it to the output of openssl rand -hex 16}
      OAUTH2_PROXY_EMAIL_DOMAINS: ${OAUTH_EMAIL_DOMAINS:?Set it to the domains whose people may sign in}
      OAUTH2_PROXY_CODE_CHALLENGE_METHOD: S256
      OAUTH2_PROXY_COOKIE_SAMESITE: lax
      OAUTH2_PROXY_SKIP_PROVIDER_BUTTON: "true"
      OAUTH2_PROXY_HTTP_ADDRESS: 0.0.0.0:4180
      OAUTH2_PROXY_REVERSE_PROXY: "true"
      # nginx on the host, which arrives from the network's gateway.
      OAUTH2_PROXY_TRUSTED_PROXY_IPS: 172.30.87.1/32
      OAUTH2_PROXY_UPSTREAMS: http://app:8000/
      OAUTH2_PROXY_UPSTREAM_TIMEOUT: 10m
      # X-Forwarded-User is then the email address, not the provider's opaque id.
      OAUTH2_PROXY_PREFER_EMAIL_TO_USER: "true"
      # When a login ends, the page's calls get 401 and not a redirect that they cannot follow.
      OAUTH2_PROXY_API_ROUTES: ^/(core/|audio/|ws$$)
      # Its request log would hold what people search for.
      OAUTH2_PROXY_REQUEST_LOGGING: "false"
    ports:
      - 127.0.0.1:4180:4180
    networks:
      default:
        ipv4_address: 172.30.87.2
    read_only: true
    cap_drop: [ALL]

networks:
  default:
    ipam:
      config:
        - subnet: 172.30.87.0/24
          gateway: 172.30.87.1
          # Addresses are handed out from the upper half, so no other container gets the trusted one.
          ip_range: 172.30.87.128/25
