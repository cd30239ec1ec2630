-- The part of the estate that has rows. It runs on the Snowflake rehearsal too, so it has one statement to a paragraph.
CREATE SCHEMA plan_shop;

CREATE TABLE plan_shop.buyers (id INT NOT NULL, name VARCHAR(20), "Nick Name" STRING, tier CHAR(1), joined DATE);

CREATE TABLE plan_shop.sales (id NUMBER(9,0) NOT NULL, buyer INT, total NUMBER(10,2), weight FLOAT, paid BOOLEAN, made TIMESTAMP_NTZ(6));

INSERT INTO plan_shop.buyers VALUES
    (1, 'Ann', 'it''s me', 'A', '2023-12-31'), (2, 'Bob', NULL, 'B', '2024-01-31'), (3, NULL, '', NULL, NULL);

INSERT INTO plan_shop.sales VALUES
    (10, 1, 10.50, 1.5, TRUE, '2024-01-01 23:59:59'), (11, 1, 2.50, NULL, FALSE, '2024-02-29 00:00:01'),
    (12, 2, NULL, 0.25, NULL, NULL), (13, 2, 7.49, 2, TRUE, '2024-03-01 12:00:00');

CREATE VIEW plan_shop.latest AS
SELECT id, buyer, total FROM plan_shop.sales QUALIFY ROW_NUMBER() OVER (PARTITION BY buyer ORDER BY made DESC) = 1;

CREATE VIEW plan_shop.ages AS
SELECT s.id, DATEDIFF(day, b.joined, s.made) AS days, DATEDIFF(month, b.joined, s.made) AS months,
    DATEADD(month, b.id + 1, b.joined) AS review, TIMESTAMPADD(hour, s.id, s.made) AS due
FROM plan_shop.sales s JOIN plan_shop.buyers b ON b.id = s.buyer;

CREATE VIEW plan_shop.labels (buyer, rank, nick, known, quote) AS
SELECT id, DECODE(tier, 'A', 1, NULL, 0, 9), NVL2("Nick Name", "Nick Name", 'none'), IFF(name IS NULL, 'no', 'yes'), $$it's \n$$
FROM plan_shop.buyers // a comment of Snowflake's own
;

CREATE VIEW plan_shop.baskets AS
SELECT buyer, LISTAGG(id, ',') WITHIN GROUP (ORDER BY id DESC) AS ids, SUM(total::INT) AS whole, COUNT(*) AS sales
FROM plan_shop.sales GROUP BY 1;

CREATE VIEW plan_shop.extremes (kind, id, twice) AS
WITH doubled (id, twice) AS (SELECT id, (total * 2) FROM plan_shop.sales)
SELECT 'top', id + 1, twice FROM doubled WHERE twice > 20
UNION ALL SELECT 'all', COUNT(*), (SELECT MAX(twice) FROM doubled) FROM doubled;

CREATE VIEW plan_shop.top_sales (next_id, buyer, twice) AS
SELECT id + 1, buyer, total * 2 FROM plan_shop.sales QUALIFY ROW_NUMBER() OVER (PARTITION BY buyer ORDER BY total DESC, id) = 1;

CREATE VIEW plan_shop.board AS
SELECT l.nick, b.ids, t.total FROM plan_shop.labels l
LEFT JOIN plan_shop.baskets b ON b.buyer = l.buyer LEFT JOIN plan_shop.latest t ON t.buyer = l.buyer;
