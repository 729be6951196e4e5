schema_version: 2
id: payment.braintree
name: Braintree
description: Guards customers, payment methods and subscriptions on Braintree.
rules:
  - name: braintree-api-delete
    match: { http: { method: DELETE, host: "*braintree*" } }
    severity: high
    reason: Deletes a record from the Braintree vault.
    blocks: curl -X DELETE https://api.braintreegateway.com/merchants/m1/customers/42
    allows: curl https://api.braintreegateway.com/merchants/m1/customers/42

  - name: braintree-customer-delete
    aliases: [braintree-gateway-customer-delete]
    match: { call: [braintree*.customer.delete, "*gateway.customer.delete"] }
    severity: critical
    reason: Deletes the customer with their payment methods, and cancels their subscriptions.
    blocks:
      - python3 -c "import braintree; braintree.Customer.delete('42')"
      - node -e "gateway.customer.delete('42')"
    allows: node -e "gateway.customer.find('42')"

  - name: braintree-payment-method-delete
    match: { call: [braintree*.payment*method.delete, "*gateway.payment*method.delete"] }
    severity: high
    reason: Deletes a stored payment method, and cancels the subscriptions that charge it.
    blocks: python3 -c "gateway.payment_method.delete('token')"
    allows: python3 -c "gateway.payment_method.find('token')"

  - name: braintree-subscription-cancel
    match: { call: [braintree*.subscription.cancel, "*gateway.subscription.cancel"] }
    severity: high
    reason: Cancels a subscription, which cannot be reactivated.
    blocks: python3 -c "gateway.subscription.cancel('s1')"
    allows: python3 -c "gateway.subscription.find('s1')"
