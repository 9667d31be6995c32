# `forge eval` runs this case. Edit `expect` as you like; `forge eval --accept` rewrites `baseline`.
version: 1
agent:
  model:
    name: test/model
  instructions: Help.
  messages:
    - {role: user, content: I am Ada.}
turns:
  - user: Refund order 1.
    expect:
      calls:
        - tool: orders
          arguments: {count: 2}
          outcome: ok
        - tool: refund
          arguments: {order: 1}
          outcome: ok
      approvals:
        - tool: refund
          arguments: {order: 1}
      budget: {model_calls: 6, tokens: 220}
    replies:
      - calls:
          - tool: orders
            arguments: {count: 2}
            id: look
            decision: allow
            result: |-
              Order 0: crème brûlée, 4 €
              Order 1: crème brûlée, 4 €
        usage:
          input: 90
          output: 20
          cached: 40
          reasoning: 5
          cache_write: 10
          cost: 0.001
      - calls:
          - tool: refund
            arguments: {order: 1}
            id: call_1
            decision: ask
            answer: allow
            result: Refunded.
      - {text: Refunded.}
baseline:
  main:
    prompt: {instructions: Help., messages: 'user: I am Ada.'}
    tools:
      refund:
        description: Refund an order.
        effect: write
        gated: true
        handed: true
        parameters:
          type: object
          properties:
            order: {type: integer}
            note: {type: string, default: ''}
          required: [order]
          additionalProperties: false
      mail:
        description: Send the receipt.
        effect: destructive
        gated: false
        handed: true
        parameters:
          type: object
          properties:
            to: {type: string}
          required: [to]
          additionalProperties: false
      orders:
        description: List orders.
        effect: destructive
        gated: false
        handed: true
        parameters:
          type: object
          properties:
            count: {type: integer}
          required: [count]
          additionalProperties: false
      report:
        description: Report on the orders.
        effect: destructive
        gated: false
        handed: true
        parameters:
          type: object
          properties: {}
          additionalProperties: false
