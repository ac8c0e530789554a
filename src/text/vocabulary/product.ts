/** What users see, and the business behind it. The notation is explained in lookup.ts. */
export const PRODUCT = `
  frontend front-end ui client-side user-interface web-app > react vue angular svelte nextjs nuxt astro
  component widget | page screen view | render rerender re-render | ssr server-side-rendering server-render hydration
  state store state-management > redux zustand mobx pinia riverpod bloc | router routing navigation
  > hook props jsx dom storybook framework spa

  css stylesheet styling style > tailwind sass scss styled-components | color hex palette > red blue green gray
  theme design-token design-system dark-mode | layout > flexbox grid | spacing margin padding gap
  font typography typeface | responsive breakpoint viewport | animation animate transition motion | > figma

  form | input field textbox | button btn cta | modal dialog popup overlay drawer | dropdown select picker combobox
  toast snackbar banner | spinner loader skeleton loading | click tap press touch | icon svg glyph
  scroll virtualize | table grid list | > tooltip checkbox placeholder submit menu

  accessibility accessible a11y wcag aria | screen-reader voiceover nvda blind | keyboard focus tab-order
  > contrast alt-text label reduced-motion

  browser > chrome chromium firefox safari webkit ie11 internet-explorer | polyfill browserslist
  iframe embed | local-storage localstorage indexeddb | > cookie tab pwa service-worker

  seo crawl crawler search-engine googlebot > sitemap robots noindex canonical
  landing-page marketing homepage | website site | redirect 301 | > blog cms web-vitals lighthouse

  mobile phone smartphone tablet > ios android | ios iphone ipad apple > xcode swift swiftui testflight cocoapods
  android > apk gradle kotlin play-store | simulator emulator | signing provisioning keystore > fastlane
  deep-link universal-link | > flutter dart react-native expo app-store

  desktop > electron tauri qt | installer > msi dmg | > notarize auto-update

  game gameplay > unity unreal godot | scene level | physics simulation collision | fps frame-rate | > shader sprite

  translate translation i18n l10n localize localization internationalization locale multilingual
  language > english german french spanish japanese chinese arabic hebrew portuguese italian
  rtl right-to-left | plural pluralize | > icu gettext

  wording copy phrase phrasing microcopy text | tone voice | message | > capitalization

  date time timestamp datetime | timezone time-zone tz utc gmt offset | dst daylight-saving summer-time
  birthday dob date-of-birth | clock | fiscal quarter q1 q2 q3 q4 | > iso epoch calendar midnight leap

  image picture photo img > thumbnail avatar png jpeg jpg webp avif gif | thumbnail resize crop | avatar profile-picture | > exif

  video clip movie > mp4 hls | audio sound dsp | transcode encode > ffmpeg | > codec bitrate playback subtitle media

  email mail smtp > sendgrid ses mailgun postmark | newsletter campaign mailing | template > mjml
  bounce undeliverable suppression | unsubscribe opt-out | > inbox spam dkim spf outlook gmail

  notification notify push > apns fcm | sms text-message > twilio | reminder | chat > slack teams discord
  phone-number mobile-number telephone

  payment pay charge > stripe paypal adyen braintree | card credit-card debit-card | decline declined
  refund reimburse money-back chargeback | checkout purchase buy | payout settlement | > pci gateway

  money monetary amount price cost fee | cent penny minor-unit | currency > usd eur gbp dollar euro
  exchange-rate fx forex | decimal float floating-point double fraction | round rounding precision | integer int

  billing bill invoice receipt | subscription plan tier | trial free-plan free-tier | renew renewal recurring
  tax vat gst | seat | ledger accounting bookkeeping | reconcile reconciliation | dunning overdue unpaid
  > prorate revenue downgrade overage bank balance

  order purchase | cart basket | discount coupon promo promotion voucher gift-card | product item sku catalog
  stock inventory | shop store storefront merchant seller | reserve hold | > checkout warehouse

  shipping shipment delivery fulfillment | carrier courier > ups fedex dhl | parcel package | > tracking weight postage

  booking appointment reservation | cancel cancellation call-off | slot availability | reschedule | > calendar

  map > mapbox maplibre leaflet | location geolocation gps coordinates latitude longitude geocode
  address postcode zip-code postal | > distance tile country

  cost expensive spend budget bill pricey | cheap inexpensive | > price

  user customer account member client shopper visitor people person | profile | username handle nickname
  support helpdesk > zendesk intercom

  fraud fraudulent scam suspicious | kyc identity-verification | risk | > aml sanctions chargeback 3ds

  moderate moderation | report flag | ban suspend block | post comment review rating | > profanity feed

  patient clinical medical health > ehr fhir hl7 hipaa | doctor clinician physician | prescription medication

  salary payroll wage payslip | employee staff hr | leave vacation holiday pto time-off | shift timesheet

  crm > salesforce hubspot | lead prospect | sales deal | erp > sap netsuite | contract agreement terms

  unit measurement > metric imperial | weight kilogram kg gram pound | distance meter kilometer km mile`;
