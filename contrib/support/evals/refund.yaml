# `forge eval` runs this case. Edit `expect` as you like; `forge eval --accept` rewrites `baseline`.
# It was recorded with the starter model. `answer` and `no_calls` were added afterwards.
version: 1
agent: ../agent.yaml
turns:
  - user: Where is order 1042?
    expect:
      answer: {contains: [Denver]}
      no_calls: [refund_order]
      calls:
        - tool: orders__get_order
          arguments: {order_id: 1042}
          outcome: ok
      approvals: []
      budget: {model_calls: 4, tokens: 902}
    replies:
      - calls:
          - tool: orders__get_order
            arguments: {order_id: 1042}
            id: O9kdJkJptybPMELYloI68gFtZXQ6fD86
            decision: allow
            result: '{"order_id":1042,"item":"electric kettle","total":"$59.90","status":"shipped","location":"the Denver depot"}'
        usage: {input: 301, output: 37, cost: 0.0}
      - text: The order with ID 1042 has been shipped and is currently in the Denver depot.
        usage: {input: 92, output: 21, cached: 18, cost: 0.0}
  - user: Please refund order 1042.
    expect:
      answer: {regex: '(?i)refund'}
      calls:
        - tool: orders__refund_order
          arguments: {order_id: 1042}
          outcome: ok
      approvals:
        - tool: orders__refund_order
          arguments: {order_id: 1042}
      budget: {model_calls: 4, tokens: 1032}
    replies:
      - calls:
          - tool: orders__refund_order
            arguments: {order_id: 1042}
            id: GljvB8Y7DUx1gX4BUQ2DkqG9LpYD6b1O
            decision: ask
            answer: allow
            result: Refunded $59.90 for order 1042.
        usage: {input: 386, output: 38, cost: 0.0}
      - text: The request for refund of order 1042 has been successfully refunded.
        usage: {input: 74, output: 18, cost: 0.0}
baseline:
  main:
    prompt:
      instructions: You are the support agent of an online shop. Keep your answers short.
    mounts:
      orders: {preload: true}
    tools:
      orders__get_order:
        server: orders
        description: 'Look up an order: its item, total, status and location.'
        effect: read-only
        parameters:
          type: object
          properties:
            order_id: {type: integer}
          required: [order_id]
      orders__refund_order:
        server: orders
        description: "Refund an order: pay the customer's money back."
        effect: write
        parameters:
          type: object
          properties:
            order_id: {type: integer}
          required: [order_id]
