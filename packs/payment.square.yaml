schema_version: 2
id: payment.square
name: Square
description: Guards the catalog, customers and webhooks on Square.
rules:
  - name: square-catalog-delete
    match: { program: square, subcommand: catalog delete }
    severity: high
    reason: Deletes catalog items with their variations.
    blocks: square catalog delete ITEM_1
    allows: square catalog list

  - name: square-api-delete-catalog-object
    match:
      - { http: { method: DELETE, host: [connect.squareup.com, "$*square*"], path: /**/catalog/object/* } }
      - { http: { method: POST, host: [connect.squareup.com, "$*square*"], path: /**/catalog/batch-delete } }
    severity: high
    reason: Deletes catalog items with their variations.
    blocks: curl -X DELETE https://connect.squareup.com/v2/catalog/object/ITEM_1
    allows: curl https://connect.squareup.com/v2/catalog/object/ITEM_1

  - name: square-api-delete-customer
    match:
      - { http: { method: DELETE, host: [connect.squareup.com, "$*square*"], path: /**/customers/* } }
      - { http: { method: POST, host: [connect.squareup.com, "$*square*"], path: /**/customers/bulk-delete } }
    severity: critical
    reason: Deletes customer profiles and unlinks their cards on file.
    blocks: curl -X DELETE https://connect.squareup.com/v2/customers/C1
    allows: curl https://connect.squareup.com/v2/customers/C1

  - name: square-api-delete-location
    match: { http: { method: DELETE, host: [connect.squareup.com, "$*square*"], path: /**/locations/* } }
    severity: critical
    reason: Removes a business location that payments and orders belong to.
    blocks: curl -X DELETE https://connect.squareup.com/v2/locations/L1
    allows: curl https://connect.squareup.com/v2/locations/L1

  - name: square-api-delete-webhook-subscription
    match: { http: { method: DELETE, host: [connect.squareup.com, "$*square*"], path: /**/webhooks/subscriptions/* } }
    severity: high
    reason: Deletes a webhook, so payment events go unreported.
    blocks: curl -X DELETE https://connect.squareup.com/v2/webhooks/subscriptions/w1
    allows: curl https://connect.squareup.com/v2/webhooks/subscriptions/w1
