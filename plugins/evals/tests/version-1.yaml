# Every key of version 1, but those that name a file. Each later release must read it as it is written.
version: 1
agent: ../agent.yaml
department: support
project: refunds
ignore_prompts: ["memory: *", "skill: *"]
turns:
  - user: Refund order 7.
    attachments:
      - {name: note.txt, media_type: text/plain, text: It broke.}
      - {name: bill.pdf, media_type: application/pdf, base64: JVBERi0xLjQK}
    fork: true
    resumes: 1
    cut_short: true
    expect:
      status: done
      answer: {equals: Done., contains: [done], lacks: [sorry], regex: ^D, json: {paid: true}}
      calls: [{tool: refund, arguments: {order: 7}, outcome: ok}]
      in_order: true
      no_calls: [{tool: erase, outcome: not_run}]
      approvals: [{tool: refund}]
      only_recorded_calls: true
      budget: {model_calls: 4, tokens: 900, cost: 0.5}
    replies:
      - text: One moment.
        usage: {input: 100, output: 20, cost: 0.01}
        calls:
          - tool: shop__refund
            arguments: {order: 7}
            match: [order]
            id: call_1
            via: call_tool
            problem: The arguments were cut off.
            decision: ask
            answer: allow_session
            reason: It broke.
            questions: [{text: Sure, reply: Very}, {answer: deny, reason: Private}, {answer: allow}]
            calls: [{tool: log, decision: deny, outcome: denied}, {tool: lg, decision: invalid, answer: none}]
            child: helper-1
            replies: [{text: Paid.}]
            outcome: error
            result: "{}"
            attachments: [{name: receipt.txt, text: Paid.}]
            essential: true
            structured: true
    results: [{tool: look, decision: allow, answer: allow, outcome: unknown}, {tool: look, answer: deny}]
    asides: [{text: A summary.}]
  - {user: Again., expect: {status: paused}}
  - {user: Once more., expect: {status: failed}}
baseline:
  main:
    prompt: {instructions: Be brief.}
    mounts: {shop: {preload: true}}
    tools:
      shop__refund:
        server: shop
        name: re.fund
        description: Pay back.
        effect: write
        gated: true
        deferred: true
        handed: true
        parameters: {type: object}
      look: {effect: read-only}
      erase: {effect: destructive}
