# Queries that the examples lack: many-to-many joins on skewed keys, outer, semi and anti joins, groups of
# several columns, and HAVING.
name: Awkward queries on skewed data

tables:
  customer:
    rows: 20k
    columns:
      id: {type: int, unique: true}
      country: {type: char(2), distinct: 40, top: {US: 45%, GB: 12%}}
      city: {type: varchar(30), distinct: 2k, zipf: 1}
      tier: {type: int, from: 1, to: 5, nulls: 20%}
  product:
    rows: 5k
    columns:
      id: {type: int, unique: true}
      category: {type: varchar(20), distinct: 30, zipf: 0.7}
      price: {type: "decimal(7,2)", from: 1, to: 200}
  sale:
    rows: 100k
    columns:
      id: {type: bigint, unique: true}
      sold: {type: date, from: 2023-01-01, to: 2024-12-31}
      batch: {type: int, from: 1, to: 100, follows: sold}
      customer: {type: int, references: customer.id, zipf: 0.8, nulls: 10%, top: {-1: 15%}, orphans: [-1]}
      product: {type: int, references: product.id, zipf: 1.1}
      store: {type: int, distinct: 200, zipf: 0.5}
      quantity: {type: int, from: 1, to: 20, zipf: 1.5}
  review:
    rows: 4k
    columns:
      product: {type: int, references: product.id, zipf: 0.7}
      customer: {type: int, references: customer.id, distinct: 1500}
      stars: {type: int, from: 1, to: 5, top: {5: 50%}}
  visit:
    rows: 30k
    columns:
      customer: {type: int, references: customer.id, zipf: 0.6, nulls: 40%}
      product: {type: int, references: product.id, zipf: 0.9}
      seen: {type: date, from: 2024-07-01, to: 2025-03-31}

workloads:
  many_to_many:
    steps:
      - {name: reviewed_sales, sql: SELECT 1 FROM sale s JOIN review r ON r.product = s.product}
      - name: badly_reviewed
        sql: |
          SELECT p.category FROM sale s JOIN review r ON r.product = s.product JOIN product p ON p.id = s.product
          WHERE r.stars = 1 AND s.sold >= '2024-10-01' GROUP BY p.category
      - name: visitors_sales
        sql: SELECT s.store FROM sale s JOIN visit v ON v.customer = s.customer GROUP BY s.store
      - name: same_day
        sql: SELECT 1 FROM sale s JOIN visit v ON v.product = s.product AND v.seen = s.sold
      - name: seen_and_bought
        sql: SELECT 1 FROM sale s JOIN visit v ON v.customer = s.customer AND v.product = s.product
      - name: seen_before
        sql: SELECT 1 FROM sale s JOIN visit v ON v.customer = s.customer AND v.seen < s.sold
      - name: neighbours
        sql: |
          SELECT a.country, b.country FROM customer a JOIN customer b ON a.city = b.city
          WHERE a.tier = 1 AND b.tier = 5 GROUP BY a.country, b.country
      - name: reviewed_together
        sql: |
          SELECT a.product, b.product FROM review a JOIN review b ON a.customer = b.customer
          WHERE a.product < b.product GROUP BY a.product, b.product
  outer_joins:
    steps:
      - name: sales_and_customers
        sql: SELECT c.country FROM sale s LEFT JOIN customer c ON c.id = s.customer GROUP BY c.country
      - name: customers_and_sales
        sql: SELECT 1 FROM customer c LEFT JOIN sale s ON s.customer = c.id AND s.sold >= '2024-12-01'
      - name: unreviewed
        sql: SELECT 1 FROM product p LEFT JOIN review r ON r.product = p.id WHERE r.product IS NULL
      - {name: either, sql: SELECT 1 FROM review r FULL JOIN visit v ON v.customer = r.customer}
      - {name: all_products, sql: SELECT 1 FROM visit v RIGHT JOIN product p ON p.id = v.product}
      - name: two_outer
        sql: |
          SELECT c.id, r.stars FROM customer c LEFT JOIN visit v ON v.customer = c.id
          LEFT JOIN review r ON r.customer = c.id WHERE c.country = 'GB' GROUP BY c.id, r.stars
  semi_and_anti:
    steps:
      - {name: sold_products, sql: SELECT 1 FROM product p WHERE p.id IN (SELECT s.product FROM sale s)}
      - name: recent_buyers
        sql: |
          SELECT 1 FROM customer c
          WHERE c.id IN (SELECT s.customer FROM sale s WHERE s.sold >= '2024-12-01')
      - name: sales_of_reviewed
        sql: SELECT 1 FROM sale s WHERE EXISTS (SELECT 1 FROM review r WHERE r.product = s.product)
      - name: never_bought
        sql: SELECT 1 FROM customer c WHERE NOT EXISTS (SELECT 1 FROM sale s WHERE s.customer = c.id)
      - name: unknown_customers
        sql: SELECT 1 FROM sale s WHERE NOT EXISTS (SELECT 1 FROM customer c WHERE c.id = s.customer)
      - name: never_seen
        sql: SELECT 1 FROM product p WHERE p.id NOT IN (SELECT v.product FROM visit v)
      - name: not_in_with_nulls
        sql: SELECT 1 FROM customer c WHERE c.id NOT IN (SELECT v.customer FROM visit v)
      - name: only_looked
        sql: |
          SELECT 1 FROM customer c WHERE EXISTS (SELECT 1 FROM visit v WHERE v.customer = c.id)
          AND NOT EXISTS (SELECT 1 FROM sale s WHERE s.customer = c.id AND s.batch > 75)
  groups:
    steps:
      - {name: buyers, sql: SELECT DISTINCT customer FROM sale}
      - {name: products_of_a_week, sql: SELECT DISTINCT product FROM sale WHERE sold > '2024-12-24'}
      - {name: store_product, sql: "SELECT 1 FROM sale GROUP BY store, product"}
      - {name: customer_product, sql: "SELECT 1 FROM sale GROUP BY customer, product"}
      - {name: store_quantity, sql: "SELECT 1 FROM sale GROUP BY store, quantity"}
      - {name: product_month, sql: "SELECT 1 FROM sale GROUP BY product, YEAR(sold), MONTH(sold)"}
      - {name: batch_day, sql: "SELECT 1 FROM sale WHERE batch <= 10 GROUP BY batch, sold"}
      - {name: places, sql: "SELECT 1 FROM customer GROUP BY ROLLUP (country, city, tier)"}
      - name: country_category
        sql: |
          SELECT 1 FROM sale s JOIN customer c ON c.id = s.customer JOIN product p ON p.id = s.product
          WHERE p.price > 100 GROUP BY c.country, p.category, s.quantity
  having:
    steps:
      - {name: repeat_buyers, sql: SELECT 1 FROM sale GROUP BY customer HAVING COUNT(*) > 1}
      - {name: loyal_buyers, sql: SELECT 1 FROM sale GROUP BY customer HAVING COUNT(*) >= 20}
      - {name: best_sellers, sql: SELECT 1 FROM sale GROUP BY product HAVING SUM(quantity) > 500}
      - {name: sold_once, sql: SELECT 1 FROM sale GROUP BY product HAVING COUNT(*) = 1}
      - {name: busy_days, sql: SELECT 1 FROM sale GROUP BY sold HAVING COUNT(*) > 150}
      - {name: lapsed, sql: SELECT 1 FROM sale GROUP BY customer HAVING MAX(sold) < '2024-01-01'}
      - {name: duplicates, sql: "SELECT 1 FROM visit GROUP BY customer, product HAVING COUNT(*) > 1"}
      - {name: well_liked, sql: SELECT 1 FROM review GROUP BY product HAVING AVG(1.0 * stars) > 4.5}
      - {name: widely_sold, sql: SELECT 1 FROM sale GROUP BY product HAVING COUNT(DISTINCT store) > 50}
      - name: latest_three
        sql: |
          WITH ranked AS (SELECT ROW_NUMBER() OVER (PARTITION BY product ORDER BY sold DESC) AS n FROM sale)
          SELECT 1 FROM ranked WHERE n <= 3
